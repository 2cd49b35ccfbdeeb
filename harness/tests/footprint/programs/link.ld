MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = 256K
    ram (rwx) : ORIGIN = 0x20000000, LENGTH = 64K
}
ENTRY(reset)
SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) } > flash
    .rodata : { *(.rodata*) } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .fast : { *(.fast) } > ram AT > flash
    .data : { *(.data*) } > ram AT > flash
    .bss (NOLOAD) : { *(.bss*) *(COMMON) . = ALIGN(8); } > ram
    .stack (NOLOAD) : { stack_bottom = .; . += 8192; stack_top = .; } > ram
    end = stack_top;
}
