//go:build go1.25

package objectidtest_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/objectid/objectid/objectidtest"
)

func TestClubInParallelWithFakeTime(t *testing.T) {
	for wait, want := range map[time.Duration]string{
		0:           "386d43800000000000000002",
		time.Second: "386d43810000000000000001",
		time.Hour:   "386d51900000000000000001",
	} {
		t.Run(wait.String(), func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) {
				club := Club{IDs: objectidtest.NewGenerator(time.Now)}
				assert.Equal(t, "386d43800000000000000001", club.SignUp("Ada").ID.Hex())
				time.Sleep(wait)
				assert.Equal(t, want, club.SignUp("Grace").ID.Hex())
			})
		})
	}
}
