// Package score is the arithmetic of the log-linear model: hashed features, their weights, and
// sums of them that programs share.
package score

// Key names a feature, or part of one. It is a hash of names and words alone, so that it means
// the same in every model file.
type Key uint64

// Of is the key of a name or word.
func Of(name string) Key {
	k := Key(14695981039346656037)
	for i := range len(name) {
		k = (k ^ Key(name[i])) * 1099511628211
	}
	return k
}

// And is the conjunction of two keys, in order.
func (k Key) And(other Key) Key {
	k = (k ^ k>>32 + other) * 0x9E3779B97F4A7C15
	return k ^ k>>29
}

// Name is the conjunction with a name or word.
func (k Key) Name(name string) Key { return k.And(Of(name)) }

// Int is the conjunction with a small number.
func (k Key) Int(n int) Key { return k.And(Key(n + 1)) }

// If is the conjunction with a truth value.
func (k Key) If(b bool) Key {
	if b {
		return k.And(0x7a11)
	}
	return k.And(0xfa15e)
}

// Bits is the size of the hashed feature space, as a power of two.
const Bits = 23

const features = 1 << Bits

// Feature is the place of a key's weight.
type Feature uint32

// Feature is where the key's weight is kept.
func (k Key) Feature() Feature { return Feature(k * 0xD6E8FEB86659FD93 >> (64 - Bits)) }
