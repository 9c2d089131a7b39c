bench_add_case(SOURCES train.cpp cublas.cpp LINKS steps::neural_picture)
bench_add_peer(cuBLAS IF BENCH_NVCC AND TARGET CUDA::cublas SOURCES passes.cu LINKS CUDA::cublas)
set_source_files_properties(passes.cu PROPERTIES COMPILE_OPTIONS --extended-lambda)
