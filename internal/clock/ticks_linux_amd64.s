//go:build !purego

#include "textflag.h"

// The processor may run RDTSC a few instructions early or late. A fence would
// prevent that, but it is slow, and the window's margin covers far more.

// func Ticks() uint64
TEXT ·Ticks(SB), NOSPLIT, $0-8
	RDTSC
	SHLQ $32, DX
	ORQ  DX, AX
	MOVQ AX, ret+0(FP)
	RET
