/* The layout on every Cortex-M board. The board's own script names FLASH and RAM. */
ENTRY(oss_reset)

SECTIONS {
    .text : {
        KEEP(*(.vectors))
        *(.text .text.*)
    } > FLASH
    .rodata : { *(.rodata .rodata.*) } > FLASH
    .model : { *(.model) } > FLASH

    /* First in RAM, so that an overflow faults instead of overwriting data. */
    .stack (NOLOAD) : {
        oss_stack_bottom = .;
        KEEP(*(.bss.oss_stack))
        oss_stack_top = .;
    } > RAM
    .data : ALIGN(4) {
        oss_data_start = .;
        *(.ramfunc .ramfunc.* .data .data.*)
        . = ALIGN(4);
        oss_data_end = .;
    } > RAM AT > FLASH
    oss_data_load = LOADADDR(.data);
    .bss (NOLOAD) : ALIGN(8) {
        oss_bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(4);
        oss_bss_end = .;
    } > RAM

    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
