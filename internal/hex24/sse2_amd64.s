//go:build !purego

#include "textflag.h"

// Both kernels move the 12 bytes as 8 and then 4, as the compiler copies them.
// A load that spans two recent stores would wait for both to reach the cache.

// SPLAT defines a 16-byte constant from its repeated half.
#define SPLAT(name, half) \
	DATA name<>+0(SB)/8, $half; \
	DATA name<>+8(SB)/8, $half; \
	GLOBL name<>(SB), RODATA|NOPTR, $16

SPLAT(lowNibble, 0x0f0f0f0f0f0f0f0f)
SPLAT(nine, 0x0909090909090909)
SPLAT(letterGap, 0x2727272727272727) // 'a' - '0' - 10
SPLAT(zeroDigit, 0x3030303030303030)

// DIGITS turns the nibbles in n into digits. It needs X4 to X6 as Encode sets them.
#define DIGITS(n) \
	MOVO    n, X3;  \
	PCMPGTB X4, X3; \
	PAND    X5, X3; \
	PADDB   X6, n;  \
	PADDB   X3, n

// func Encode(dst *[24]byte, src *[12]byte)
TEXT ·Encode(SB), NOSPLIT, $0-16
	MOVQ  dst+0(FP), DI
	MOVQ  src+8(FP), SI
	MOVOU nine<>(SB), X4
	MOVOU letterGap<>(SB), X5
	MOVOU zeroDigit<>(SB), X6
	MOVOU lowNibble<>(SB), X7

	MOVQ       0(SI), X1
	MOVL       8(SI), X2
	PUNPCKLQDQ X2, X1
	MOVO       X1, X0
	PSRLW      $4, X0
	PAND       X7, X0    // high nibbles
	PAND       X7, X1    // low nibbles
	MOVO       X0, X2
	PUNPCKLBW  X1, X0    // nibbles 0-15
	PUNPCKHBW  X1, X2    // nibbles 16-23

	DIGITS(X0)
	DIGITS(X2)
	MOVOU X0, 0(DI)
	MOVQ  X2, 16(DI)
	RET

SPLAT(nineToTop, 0x4646464646464646) // 0x7f - '9'
SPLAT(belowZero, 0x7575757575757575) // '0' - 1, after that shift
SPLAT(caseBit, 0x2020202020202020)
SPLAT(fToTop, 0x1919191919191919)    // 0x7f - 'f'
SPLAT(belowA, 0x7979797979797979)    // 'a' - 1, after that shift
SPLAT(joinPair, 0x1001100110011001)

// NIBBLES turns the digits in v into nibbles, and sets each byte of ok to ff
// where v held a hex digit. Adding moves a range of characters to the top of
// the signed bytes, so that one comparison tests both of its ends. It needs X7
// to X13 as Decode sets them.
#define NIBBLES(v, ok) \
	MOVO    v, ok;   \
	PADDB   X7, ok;  \
	PCMPGTB X8, ok;  \
	MOVO    v, X4;   \
	POR     X9, X4;  \
	PADDB   X10, X4; \
	PCMPGTB X11, X4; \
	POR     X4, ok;  \
	PAND    X12, v;  \
	PAND    X13, X4; \
	PADDB   X4, v

// func Decode(dst *[12]byte, s string) bool
TEXT ·Decode(SB), NOSPLIT, $0-25
	CMPQ  s_len+16(FP), $24
	JNE   wrongLength
	MOVQ  dst+0(FP), DI
	MOVQ  s_base+8(FP), SI
	MOVOU nineToTop<>(SB), X7
	MOVOU belowZero<>(SB), X8
	MOVOU caseBit<>(SB), X9
	MOVOU fToTop<>(SB), X10
	MOVOU belowA<>(SB), X11
	MOVOU lowNibble<>(SB), X12
	MOVOU nine<>(SB), X13
	MOVOU joinPair<>(SB), X14

	MOVOU      0(SI), X0
	MOVQ       16(SI), X1
	PUNPCKLQDQ X1, X1     // twice, so that every byte is a digit
	NIBBLES(X0, X2)
	NIBBLES(X1, X3)

	// A 16-bit pair of nibbles times 0x1001 has their byte in its upper half.
	PMULLW   X14, X0
	PMULLW   X14, X1
	PSRLW    $8, X0
	PSRLW    $8, X1
	PACKUSWB X0, X0
	PACKUSWB X1, X1
	MOVQ     X0, 0(DI)
	MOVL     X1, 8(DI)

	PAND     X3, X2
	PMOVMSKB X2, AX
	CMPL     AX, $0xffff
	SETEQ    ret+24(FP)
	RET

wrongLength:
	MOVB $0, ret+24(FP)
	RET
