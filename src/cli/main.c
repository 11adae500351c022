#include "ludex/cli/commands.h"

int main(int count, char **words) { return ludex_main(count - 1, words + 1); }
