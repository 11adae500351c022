#include "ludex/cli/command.h"

int main(int count, char **words) { return cli_main(count - 1, words + 1); }
