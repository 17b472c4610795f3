/* Each takes its own arguments, with its name first, and returns the exit status. */
#pragma once

int encrypt_command(int argc, char **argv);
int decrypt_command(int argc, char **argv);
int rekey_command(int argc, char **argv);
int keygen_command(int argc, char **argv);
int sum_command(int argc, char **argv);
int raw_command(int argc, char **argv);
int list_command(int argc, char **argv);
