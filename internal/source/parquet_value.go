package source

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
	"uuid"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

const secondsInDay = 24 * 60 * 60

func logicalTypeOf(t parquet.Type) format.LogicalTypeValue {
	if logical := t.LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

// isZoned reports whether a column holds instants, and not the times on a local clock.
func isZoned(t parquet.Type) bool {
	timestamp, ok := logicalTypeOf(t).(*format.TimestampType)
	return ok && timestamp.IsAdjustedToUTC || t.Kind() == parquet.Int96
}

// parquetSpelling chooses how a column's values are written. Timestamps are in UTC, unless they have no zone.
func parquetSpelling(t parquet.Type, numbers *speller) func(parquet.Value) string {
	switch logical := logicalTypeOf(t).(type) {
	case *format.DateType:
		return func(v parquet.Value) string { return spellMoment(time.Unix(integerOf(v)*secondsInDay, 0).UTC()) }
	case *format.TimestampType:
		return func(v parquet.Value) string { return spellMoment(sinceEpoch(v, logical.Unit)) }
	case *format.TimeType:
		return func(v parquet.Value) string { return sinceEpoch(v, logical.Unit).Format(time.TimeOnly + ".999999999") }
	case *format.DecimalType:
		return func(v parquet.Value) string { return numbers.number(spellDecimal(v, int(logical.Scale))) }
	case *format.UUIDType:
		return func(v parquet.Value) string { return uuid.UUID(v.ByteArray()).String() }
	case *format.Float16Type:
		return func(v parquet.Value) string {
			return numbers.number(plainFloat(halfFloat(binary.LittleEndian.Uint16(v.ByteArray()))))
		}
	case *format.IntType:
		if !logical.IsSigned && t.Kind() == parquet.Int32 {
			return func(v parquet.Value) string { return strconv.FormatUint(uint64(v.Uint32()), 10) }
		} else if !logical.IsSigned {
			return func(v parquet.Value) string { return strconv.FormatUint(v.Uint64(), 10) }
		}
	}
	return func(v parquet.Value) string { return spellPhysical(v, numbers) }
}

func spellPhysical(v parquet.Value, numbers *speller) string {
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.FormatBool(v.Boolean())
	case parquet.Int32, parquet.Int64:
		return strconv.FormatInt(integerOf(v), 10)
	case parquet.Int96: // Spark's and Impala's timestamp: nanoseconds, and a Julian day
		const julianEpoch = 2_440_588
		words := v.Int96()
		return spellMoment(time.Unix((int64(words[2])-julianEpoch)*secondsInDay, words.Int64()).UTC())
	case parquet.Float: // by way of its shortest digits, or 0.1 would be 0.100000001490116
		f, _ := strconv.ParseFloat(strconv.FormatFloat(float64(v.Float()), 'e', -1, 32), 64)
		return numbers.number(plainFloat(f))
	case parquet.Double:
		return numbers.number(plainFloat(v.Double()))
	}
	if data := v.ByteArray(); !utf8.Valid(data) {
		return "0x" + hex.EncodeToString(data)
	}
	return string(v.ByteArray())
}

func integerOf(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func sinceEpoch(v parquet.Value, unit format.TimeUnit) time.Time {
	tick := int64(unit.Value.Duration())
	ticks, perSecond := integerOf(v), int64(time.Second)/tick
	return time.Unix(ticks/perSecond, ticks%perSecond*tick).UTC()
}

// spellDecimal keeps every digit. Bytes hold a big-endian two's complement.
func spellDecimal(v parquet.Value, scale int) string {
	const largestScale = 1000 // far past any writer's; it bounds the padding
	var n big.Int
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		n.SetInt64(integerOf(v))
	} else if data := v.ByteArray(); n.SetBytes(data).Sign() != 0 && data[0] >= 0x80 {
		n.Sub(&n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	if scale == 0 {
		return n.String()
	}
	if scale < 0 || scale > largestScale {
		return n.String() + "e" + strconv.Itoa(-scale)
	}
	digits, negative := strings.CutPrefix(n.String(), "-")
	digits = strings.Repeat("0", max(scale+1-len(digits), 0)) + digits
	if negative {
		digits = "-" + digits
	}
	return digits[:len(digits)-scale] + "." + digits[len(digits)-scale:]
}

// halfFloat reads an IEEE 754 binary16.
func halfFloat(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}
