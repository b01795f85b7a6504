/* A template: call_table.rs fills in the braces. */

/* Naming a loader makes a shared object runnable. */
.section .interp, "a"
.asciz "{loader}"

.text
.balign 16
.globl collsim_start; .hidden collsim_start
collsim_start: {start}
{stubs}

.section .rodata
.balign 16
.asciz "{marker}"
{rows}
.zero {row_bytes}

.globl collsim_path; .hidden collsim_path
collsim_path: .byte {path}0

.section .note.GNU-stack, "", %progbits
