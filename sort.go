package objectid

import "math/bits"

// shortSlice is the length up to which insertion beats a radix pass.
const shortSlice = 48

// Sort puts ids in ascending order, in linear time. It allocates one slice as
// long as ids, or nothing if they are few or sorted already.
func Sort(ids []ID) {
	if len(ids) <= shortSlice {
		insertionSort(ids, ids)
	} else if !isSorted(ids) {
		radixSort(ids, make([]ID, len(ids)))
	}
}

func isSorted(ids []ID) bool {
	for i := 1; i < len(ids); i++ {
		if below(ids[i].hi(), ids[i].lo(), &ids[i-1]) {
			return false
		}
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
