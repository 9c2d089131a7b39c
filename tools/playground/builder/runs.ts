// The sizes at which each kernel is recorded. They are awkward, take the simulator about a second
// at most, and let each lesson's "Break it" show.

export interface Run {
  /** For the files under kernels/ whose path starts so. The first run that matches counts. */
  files: string;
  /** Of the chapter's program. */
  options: string;
  /** The device takes no larger group. The default is 64. */
  largestGroup?: number;
  /** The kernel that has a fault on purpose. */
  faulty?: string;
  /** The file's kernel only gives wrong values. This one, in the same run, gives the right ones. */
  mendedBy?: string;
  /** The buffers that work-items append to. */
  unordered?: number[];
}

/** At this size, detail enters one block from the side. */
const mandelbrot = "--width 53 --height 49 --iterations 20 --mode host";
const tunedThin = "--step tuned --width 6 --height 37";
const tunedSquare = "--step tuned --width 37 --height 35";
const smallNetwork = "--size 5 --neurons 12 --batch 11";

export const runs: Run[] = [
  { files: "02_vector_add/", options: "--size 37" },
  { files: "03_matrix_add/", options: "--rows 5 --cols 7" },
  { files: "04_matrix_multiply/01_", options: "--step ids" },
  { files: "04_matrix_multiply/02_", options: "--step share" },
  { files: "04_matrix_multiply/", options: "--m 17 --n 31 --k 19", largestGroup: 256 },
  { files: "05_image_filter/01_", options: "--width 21 --height 13" },
  { files: "05_image_filter/", options: "--width 21 --height 13 --filter sharpen" },
  { files: "06_device_enqueue/", options: "--size 103 --chunks 2 --mode host" },
  { files: "07_debugging/div", options: "--bug divergent-barrier", faulty: "take_next_diverging" },
  { files: "07_debugging/out", options: "--bug out-of-bounds", faulty: "scale_past_the_end" },
  { files: "07_debugging/particle", options: "--bug struct-layout --fixed-only" },
  { files: "07_debugging/race", options: "--bug race", faulty: "take_next_racing" },
  { files: "07_debugging/take_next", options: "--bug race --fixed-only" },
  { files: "07_debugging/wrong_id", options: "--bug wrong-id", mendedBy: "scale" },
  { files: "07_debugging/", options: "--bug wrong-id" },
  { files: "08_timing/", options: "--size 131" },
  { files: "08b_inside_a_gpu/tuned/cpu_thin", options: tunedThin },
  { files: "08b_inside_a_gpu/tuned/gpu_thin", options: tunedThin, largestGroup: 256 },
  { files: "08b_inside_a_gpu/tuned/", options: tunedSquare, largestGroup: 256 },
  { files: "08b_inside_a_gpu/", options: "--width 37 --height 35", largestGroup: 256 },
  { files: "09_reduction/01_", options: "--size 301 --racy", faulty: "sum_racy" },
  { files: "09_reduction/02_", options: "--size 301" },
  { files: "09_reduction/", options: "--size 4999" },
  { files: "10_scan/03_", options: "--size 16411", largestGroup: 16 },
  { files: "10_scan/tuned/", options: "--size 2051", largestGroup: 16 },
  { files: "10_scan/", options: "--size 301", largestGroup: 16 },
  { files: "11_histogram/02_", options: "--size 1283", largestGroup: 16 },
  { files: "11_histogram/", options: "--size 1283" },
  { files: "12_fast_filter/tuned/", options: "--width 77 --height 9 --tuned" },
  { files: "12_fast_filter/weighted", options: "--width 45 --height 9 --filter sharpen" },
  { files: "12_fast_filter/", options: "--width 45 --height 9" },
  { files: "13_fast_matmul/tuned/11_", options: "--variant stream_k --m 37 --n 35 --k 43" },
  { files: "13_fast_matmul/tuned/12_", options: "--variant thin --m 3 --n 19 --k 141" },
  { files: "13_fast_matmul/tuned/13_", options: "--variant cache_blocks --m 11 --n 15 --k 601" },
  { files: "13_fast_matmul/tuned/pieces", options: "--variant stream_k --m 37 --n 35 --k 43" },
  { files: "13_fast_matmul/", options: "--variant all --m 37 --n 35 --k 19" },
  { files: "14_adaptive_mandelbrot/01_", options: mandelbrot },
  { files: "14_adaptive_mandelbrot/", options: mandelbrot, unordered: [3] },
  { files: "15_sub_groups/", options: "--size 301", unordered: [1] },
  { files: "16_shared_virtual_memory/", options: "--size 101" },
  { files: "17_program_binaries/", options: "--size 37" },
  { files: "18_heat/", options: "--width 19 --height 11 --steps 1", largestGroup: 256 },
  { files: "19_radix_sort/tuned/05_", options: "--size 301", largestGroup: 8 },
  { files: "19_radix_sort/tuned/one_tile", options: "--size 101", largestGroup: 256 },
  { files: "19_radix_sort/tuned/onesweep", options: "--size 1031", largestGroup: 256 },
  { files: "19_radix_sort/tuned/split", options: "--size 16411", largestGroup: 32 },
  { files: "19_radix_sort/", options: "--size 101", largestGroup: 32 },
  { files: "20_neural_picture/tuned/", options: `--fusion ${smallNetwork}` },
  { files: "20_neural_picture/", options: `--steps 1 ${smallNetwork}` },
  { files: "21_sparse_matrix/02_", options: "--size 53 --iterations 1" },
  { files: "21_sparse_matrix/", options: "--rows uneven --size 53 --length 6" },
  { files: "22_attention/", options: "--tokens 37 --heads 2 --head-size 6", largestGroup: 8 },
  { files: "23_language_model/", options: "--stages --width 64 --tokens 7" },
];

/** The tuned kernels of Part V are made for problems that are too large for a browser. */
export function isRecorded(path: string): boolean {
  return !/^2[123]_\w+\/tuned\//.test(path);
}

/** A "Break it" whose commands hold one of these shows only at a size that is too large. */
export const tooLargeToBreak = ["i != 777216"];
