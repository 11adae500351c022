#include "ludex/cli/cli.h"

int main(int count, char **words) { return ludex_main(words[0], count - 1, words + 1); }
