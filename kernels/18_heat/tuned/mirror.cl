/// A copy of stage 3's mirror(), so that the tuned kernels do not depend on your version of it.
int mirror(int i, const int count) {
    while (i < 0 || i >= count) {
        i = i < 0 ? -1 - i : 2 * count - 1 - i;
    }
    return i;
}
