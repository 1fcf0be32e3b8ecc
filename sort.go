package objectid

import (
	"math/bits"
	"slices"
)

// shortSlice is the length up to which insertion beats a radix pass. It is even,
// because sortStrays fills a slice of this length in pairs.
const shortSlice = 48

// Sort puts ids in ascending order, in linear time. It allocates one slice as long
// as ids, or nothing if they are few, reversed, or nearly in order. For a slice of
// [Of], use [AsIDs].
func Sort(ids []ID) {
	switch {
	case len(ids) <= shortSlice:
		insertionSort(ids, ids)
	case isDescending(ids):
		slices.Reverse(ids)
	case !sortStrays(ids):
		radixSort(ids, make([]ID, len(ids)))
	}
}

func isDescending(ids []ID) bool {
	if !ids[len(ids)-1].Less(ids[0]) { // spares equal IDs the loop and the reversal
		return false
	}
	for i := 1; i < len(ids); i++ {
		if below(ids[i-1].hi(), ids[i-1].lo(), &ids[i]) {
			return false
		}
	}
	return true
}

// ascendingRun returns how many IDs at the start of ids are in order.
func ascendingRun(ids []ID) int {
	for i := 1; i < len(ids); i++ {
		if below(ids[i].hi(), ids[i].lo(), &ids[i-1]) {
			return i
		}
	}
	return len(ids)
}

// sortStrays sorts ids if only a few are out of place, and reports whether it did.
//
// Wherever the order breaks, it sets aside the IDs on both sides, since either may
// be the stray. The rest are then in order, and it merges the few back in.
func sortStrays(ids []ID) bool {
	strays := make([]ID, 0, shortSlice)
	kept := ids[:ascendingRun(ids)]
	for rest := ids[len(kept):]; len(rest) > 0; {
		if len(kept) == 0 || !rest[0].Less(kept[len(kept)-1]) {
			n := ascendingRun(rest)
			kept, rest = append(kept, rest[:n]...), rest[n:]
			continue
		}
		if len(strays) == shortSlice {
			copy(ids[len(kept):], strays) // back into the gap that they left
			return false
		}
		strays = append(strays, kept[len(kept)-1], rest[0])
		kept, rest = kept[:len(kept)-1], rest[1:]
	}

	insertionSort(strays, strays)
	for i, stray := range slices.Backward(strays) {
		// Strays 0 to i all go before kept[at:], so that moves up by i+1.
		at, _ := slices.BinarySearchFunc(kept, stray, ID.Compare)
		copy(ids[at+i+1:], kept[at:])
		ids[at+i], kept = stray, kept[:at]
	}
	return true
}

// insertionSort sorts src into dst, which may be the same slice.
func insertionSort(dst, src []ID) {
	for i := range src {
		hi, lo := src[i].hi(), src[i].lo()
		j := i
		for ; j > 0 && below(hi, lo, &dst[j-1]); j-- {
			dst[j] = dst[j-1]
		}
		dst[j].set(hi, lo)
	}
}

// radixSort deals ids into 256 buckets by the first byte in which they differ,
// and sorts each bucket back into place. The IDs of a bucket share that byte, so
// the recursion is at most 12 deep.
func radixSort(ids, scratch []ID) {
	at := sharedBytes(ids)
	if at >= rawLen {
		return
	}

	var next [256]int // each bucket's size, then where its next ID goes
	for i := range ids {
		next[ids[i][at]]++
	}
	start := 0
	for b, size := range &next {
		next[b] = start
		start += size
	}
	for i := range ids {
		b := ids[i][at]
		scratch[next[b]] = ids[i]
		next[b]++
	}

	start = 0
	for _, end := range &next {
		if end-start > shortSlice {
			copy(ids[start:end], scratch[start:end])
			radixSort(ids[start:end], scratch[start:end])
		} else if end > start {
			insertionSort(ids[start:end], scratch[start:end])
		}
		start = end
	}
}

// sharedBytes returns the length of the prefix that all ids have in common.
func sharedBytes(ids []ID) int {
	var hiDiffs uint64
	var loDiffs uint32
	hi, lo := ids[0].hi(), ids[0].lo()
	for i := range ids {
		hiDiffs |= ids[i].hi() ^ hi
		loDiffs |= ids[i].lo() ^ lo
	}
	if hiDiffs != 0 {
		return bits.LeadingZeros64(hiDiffs) / 8
	}
	return 8 + bits.LeadingZeros32(loDiffs)/8
}
