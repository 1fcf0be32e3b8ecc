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
		if below(ids[i].head(), ids[i].foot(), &ids[i-1]) {
			return false
		}
	}
	return true
}

// insertionSort sorts src into dst, which may be the same slice.
func insertionSort(dst, src []ID) {
	for i := range src {
		head, foot := src[i].head(), src[i].foot()
		j := i
		for ; j > 0 && below(head, foot, &dst[j-1]); j-- {
			dst[j] = dst[j-1]
		}
		dst[j].set(head, foot)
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
	var heads uint64
	var feet uint32
	head, foot := ids[0].head(), ids[0].foot()
	for i := range ids {
		heads |= ids[i].head() ^ head
		feet |= ids[i].foot() ^ foot
	}
	if heads != 0 {
		return bits.LeadingZeros64(heads) / 8
	}
	return 8 + bits.LeadingZeros32(feet)/8
}
