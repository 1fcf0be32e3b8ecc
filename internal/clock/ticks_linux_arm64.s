//go:build !purego

#include "textflag.h"

// Linux lets programs read both registers. The processor may read the counter a few
// instructions early, which the window's margin covers, so there is no barrier.

// func Ticks() uint64
TEXT ·Ticks(SB), NOSPLIT, $0-8
	MRS  CNTVCT_EL0, R0
	MOVD R0, ret+0(FP)
	RET

// func ticksPerSecond() uint64
TEXT ·ticksPerSecond(SB), NOSPLIT, $0-8
	MRS   CNTFRQ_EL0, R0
	MOVWU R0, R0         // the upper half is reserved
	MOVD  R0, ret+0(FP)
	RET
