package link

import "strings"

// resembles reports whether two lemmas differ by a typo, or by an ending as "italian" and "itali" do.
func resembles(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) < 4 || len(b)-len(a) > 3 || a[0] < 'a' {
		return false
	}
	shared := sharedPrefix(a, b)
	return shared >= 4 && shared >= len(a)-1 && len(b)-shared <= 3 || len(b) >= 5 && oneEditApart(a, b)
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// oneEditApart counts swapped neighbours as one edit, which plain edit distance does not.
func oneEditApart(a, b string) bool {
	n := sharedPrefix(a, b)
	a, b = a[n:], b[n:]
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// abbreviates reports whether short is the start of long ("pop"), or long without
// most of its vowels ("qty", "dept", "amt").
func abbreviates(short, long string) bool {
	if len(short) < 2 || len(short) > 6 || len(long) < len(short)+2 || short[0] != long[0] || short[0] < 'a' {
		return false
	}
	if strings.HasPrefix(long, short) {
		return len(short) >= 3
	}
	if strings.ContainsAny(short[sharedPrefix(short, long):], "aeiou") {
		return false
	}
	rest := long
	for i := range len(short) {
		at := strings.IndexByte(rest, short[i])
		if at < 0 {
			return false
		}
		rest = rest[at+1:]
	}
	return len(short) > 2 || rest == "" || rest == "s"
}

// compounds reports whether whole is part run together with something else, as "fname" is.
func compounds(part, whole string) bool {
	return len(part) >= 3 && len(whole) > len(part) &&
		(strings.HasSuffix(whole, part) && (len(part) > 3 || len(whole) > 6) || len(part) > 3 && strings.HasPrefix(whole, part))
}

// otherSalt reports whether two words differ only in a chemical ending, as "nitrite" and "nitrate" do. That is no typo.
func otherSalt(a, b string) bool {
	stem := len(a) - len("ate")
	isEnding := func(s string) bool { return s == "ate" || s == "ite" || s == "ide" || s == "ine" }
	return stem >= 4 && len(a) == len(b) && a != b && a[:stem] == b[:stem] && isEnding(a[stem:]) && isEnding(b[stem:])
}
