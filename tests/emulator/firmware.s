# A 64 KiB boot ROM that enters Linux through its PVH entry point. A BIOS, a
# boot loader, a disk and the kernel's decompressor would all cost emulated time.
#
# run-avx512 defines RAM_END, IMAGE_START, IMAGE_END, KERNEL_ENTRY, INITRAMFS_START
# and INITRAMFS_SIZE, and writes the file kernel-command-line.

        .set ROM, 0xf0000
        .set CODE_SELECTOR, 8
        .set DATA_SELECTOR, 16
        .set E820_RAM, 1

        .code16
start:  cli
        lgdtl %cs:gdt_pointer - start
        mov $1, %eax
        mov %eax, %cr0
        ljmpl $CODE_SELECTOR, $ROM + protected_mode - start

        .code32
protected_mode:
        mov $DATA_SELECTOR, %eax
        mov %eax, %ds
        mov %eax, %es
        mov %eax, %ss

        # Bochs 2.7 loads a RAM image into consecutive host blocks, yet gives
        # those blocks to guest addresses in order of first use. So use the
        # image's addresses in order, before any other RAM.
        mov $IMAGE_START, %esi
1:      mov (%esi), %eax
        add $4096, %esi
        cmp $IMAGE_END, %esi
        jb 1b

        mov $ROM + start_info - start, %ebx
        mov $KERNEL_ENTRY, %eax
        jmp *%eax

        .balign 8
gdt:    .quad 0, 0x00cf9b000000ffff, 0x00cf93000000ffff
gdt_pointer:
        .word gdt_pointer - gdt - 1
        .long ROM + gdt - start

        .balign 8
start_info:                                     # Linux's struct hvm_start_info
        .long 0x336ec578, 1, 0, 1               # magic, version, flags, modules
        .quad ROM + modules - start
        .quad ROM + command_line - start
        .quad 0                                 # no ACPI tables
        .quad ROM + memory_map - start
        .long 2, 0                              # memory map entries, reserved
modules:
        .quad INITRAMFS_START, INITRAMFS_SIZE, 0, 0
memory_map:
        .quad 0, 0x9f000, E820_RAM
        .quad 0x100000, RAM_END - 0x100000, E820_RAM
command_line:
        .incbin "kernel-command-line"
        .byte 0

        .code16
        .org 0xfff0                             # the reset vector
        ljmp $ROM >> 4, $0
        .org 0x10000
