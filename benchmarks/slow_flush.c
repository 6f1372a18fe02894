/* Preloaded into the bot, this makes every disk flush take 40 ms longer, like a cheap SD card. */
#define _GNU_SOURCE
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    usleep(40000);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) { return fsync(file); }
