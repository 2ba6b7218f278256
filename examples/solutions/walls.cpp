// A WRONG solution to examples/problems/walls.py: it marks cells as seen, whatever has been broken.
#include <cstdio>

char maze[64][64];
bool seen[64][64];
struct Label { int row, col, broken, steps; } queue[64 * 64];

int main() {
    int rows, cols, k, head = 0, tail = 0;
    if (scanf("%d %d %d", &rows, &cols, &k) != 3) return 1;
    for (int row = 0; row < rows; row++)
        if (scanf("%s", maze[row]) != 1) return 1;

    const int drow[] = {-1, 0, 1, 0}, dcol[] = {0, 1, 0, -1};
    queue[tail++] = {0, 0, 0, 0};
    seen[0][0] = true;
    while (head < tail) {
        Label at = queue[head++];
        if (maze[at.row][at.col] == 'G') {
            printf("%d\n", at.steps);
            return 0;
        }
        for (int move = 0; move < 4; move++) {
            int row = at.row + drow[move], col = at.col + dcol[move];
            if (row < 0 || row >= rows || col < 0 || col >= cols || seen[row][col]) continue;
            int broken = at.broken + (maze[row][col] == '#');
            if (broken > k) continue;
            seen[row][col] = true;
            queue[tail++] = {row, col, broken, at.steps + 1};
        }
    }
    puts("-1");
}
