# Copies stdin to the parallel port, then reboots. Bochs takes bytes there as
# fast as they come, whereas its serial ports keep to their baud rate.

        .set DATA_PORT, 0x378
        .set CONTROL_PORT, 0x37a
        .set STROBE, 1
        .set PRINTER_SELECTED, 0x0c
        .set SYS_READ, 0
        .set SYS_REBOOT, 169
        .set SYS_IOPERM, 173
        .set BUFFER_SIZE, 4096
        .lcomm buffer, BUFFER_SIZE

        .globl _start
_start: mov $SYS_IOPERM, %eax
        mov $DATA_PORT, %edi
        mov $3, %esi                            # ports
        mov $1, %edx                            # allow
        syscall

read:   mov $SYS_READ, %eax
        xor %edi, %edi
        mov $buffer, %esi
        mov $BUFFER_SIZE, %edx
        syscall
        mov %eax, %ecx
        test %eax, %eax
        jle reboot

send:   mov $DATA_PORT, %dx
        outsb
        mov $CONTROL_PORT, %dx
        mov $PRINTER_SELECTED | STROBE, %al
        out %al, %dx
        mov $PRINTER_SELECTED, %al
        out %al, %dx
        loop send
        jmp read

reboot: mov $SYS_REBOOT, %eax
        mov $0xfee1dead, %edi                   # LINUX_REBOOT_MAGIC1
        mov $0x28121969, %esi                   # LINUX_REBOOT_MAGIC2
        mov $0x01234567, %edx                   # LINUX_REBOOT_CMD_RESTART
        syscall
