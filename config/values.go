package config

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// A Secret is a string that hides itself when it is printed, logged or
// encoded. Convert it to a string to use it.
type Secret string

// String returns a placeholder, or nothing for an empty secret.
func (s Secret) String() string {
	if s == "" {
		return ""
	}
	return "[hidden]"
}

// GoString returns the placeholder in quotes.
func (s Secret) GoString() string { return strconv.Quote(s.String()) }

// MarshalText returns the placeholder.
func (s Secret) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// A Size is a number of bytes.
type Size int64

// UnmarshalText reads a size such as "256MiB", "1.5GB" or "1048576". A bare K,
// M, G or T is a power of 1024, as in Docker.
func (s *Size) UnmarshalText(text []byte) error {
	trimmed := strings.TrimSpace(string(text))
	number := strings.TrimRightFunc(trimmed, unicode.IsLetter)
	unit := map[string]float64{
		"": 1, "b": 1,
		"k": 1 << 10, "ki": 1 << 10, "kib": 1 << 10, "kb": 1e3,
		"m": 1 << 20, "mi": 1 << 20, "mib": 1 << 20, "mb": 1e6,
		"g": 1 << 30, "gi": 1 << 30, "gib": 1 << 30, "gb": 1e9,
		"t": 1 << 40, "ti": 1 << 40, "tib": 1 << 40, "tb": 1e12,
	}[strings.ToLower(trimmed[len(number):])]
	count, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if bytes := count * unit; err == nil && unit != 0 && bytes >= 0 && bytes < math.MaxInt64 {
		*s = Size(bytes)
		return nil
	}
	return fmt.Errorf("%q is not a size: write it like 256MiB or 2GB", text)
}

// String returns the size in the largest binary unit that divides it.
func (s Size) String() string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for s != 0 && s%1024 == 0 && len(units) > 1 {
		s, units = s/1024, units[1:]
	}
	return strconv.FormatInt(int64(s), 10) + units[0]
}
