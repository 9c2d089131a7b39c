/// Stage 3's mirror(), for the rungs that must work whatever you do to that stage's file.
int mirror(int i, const int count) {
    while (i < 0 || i >= count) {
        i = i < 0 ? -1 - i : 2 * count - 1 - i;
    }
    return i;
}
