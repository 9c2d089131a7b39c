"""Finds the Khronos reference page of an OpenCL call or built-in function."""

import re

REGISTRY = "https://registry.khronos.org/OpenCL"
API = REGISTRY + "/specs/unified/refpages/man/html"
KERNEL_1_2 = REGISTRY + "/sdk/1.2/docs/man/xhtml"
KERNEL_2_0 = REGISTRY + "/sdk/2.0/docs/man/xhtml"
VERBS = "Get|Create|Build|Compile|Link|Enqueue|Set|Release|Retain|Wait|SVM"

# A name's pattern, and its page. A method of the C++ bindings leads to the call that it wraps.
PAGES = {
    rf"cl({VERBS})[A-Z]\w+|clFinish|clFlush": API + r"/\g<0>",
    r"enqueue((Read|Write|Copy|Fill|Map)(Buffer|Image)\w*)": API + r"/clEnqueue\1",
    r"enqueue(NDRangeKernel|UnmapMemObject)": API + r"/clEnqueue\1",
    r"get_((global|local)_(size|id)|num_groups|group_id)|barrier": KERNEL_1_2 + r"/\g<0>",
    r"atomic_(add|sub|inc|dec|min|max|and|or|xor|xchg|cmpxchg)": KERNEL_1_2 + r"/\g<0>",
    r"(vload|vstore)(2|3|4|8|16)": KERNEL_1_2 + r"/\1n",
    r"convert_(u?(char|short|int|long)|float)\w*": KERNEL_1_2 + "/convert_T",
    r"enqueue_kernel|get_default_queue": KERNEL_2_0 + r"/\g<0>",
}


def reference_url(name: str) -> str | None:
    for pattern, page in PAGES.items():
        if match := re.fullmatch(pattern, name):
            return match.expand(page) + ".html"
    return None
