package interop

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/go-playground/validator/v10"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objectid/objectid"
)

// The docs point here for the tags that gin, echo and swaggo need.

type ListOrders struct {
	Shop   objectid.ID     `uri:"shop" param:"shop"`
	Users  []UserID        `form:"user" query:"user"`
	Before objectid.NullID `form:"before" query:"before"`
	Clerk  NullUserID      `form:"clerk" query:"clerk" json:",omitzero"`
}

type CreateOrder struct {
	User   UserID          `json:"user" binding:"required" swaggertype:"string"`
	Coupon objectid.NullID `json:"coupon,omitzero" swaggertype:"string"`
	Clerk  NullUserID      `json:"clerk,omitzero" swaggertype:"string"`
}

// ginServer answers each request with what it bound, as JSON.
func ginServer() http.Handler {
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.GET("/shops/:shop", func(c *gin.Context) {
		var request ListOrders
		if c.BindUri(&request) == nil && c.BindQuery(&request) == nil {
			c.JSON(http.StatusOK, request)
		}
	})
	router.POST("/orders", ginBinder[CreateOrder])
	router.POST("/wrapped", ginBinder[struct {
		User wrapper `binding:"required"`
	}])
	router.POST("/optional", ginBinder[struct {
		Coupon objectid.NullID `binding:"required"`
	}])
	router.POST("/list", ginBinder[struct {
		Watchers []UserID `json:"watchers" binding:"dive,required"`
	}])
	router.POST("/pointer", ginBinder[struct{ Coupon *objectid.ID }])
	return router
}

func ginBinder[T any](c *gin.Context) {
	var request T
	if c.BindJSON(&request) == nil {
		c.JSON(http.StatusOK, request)
	}
}

func echoServer() http.Handler {
	router := echo.New()
	router.GET("/shops/:shop", echoBinder[ListOrders])
	router.POST("/orders", echoBinder[CreateOrder])
	return router
}

func echoBinder[T any](c echo.Context) error {
	var request T
	if err := c.Bind(&request); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, request)
}

const badRequest = "400 Bad Request"

// checkAnswers sends each request, which is a path and perhaps a body, to a server
// on loopback. An answer is the body, or else the status. # stands for a known ID.
func checkAnswers(t *testing.T, handler http.Handler, answers map[string]string) {
	server := httptest.NewServer(handler)
	defer server.Close()
	spell := strings.NewReplacer("#", known.Hex()).Replace
	for line, want := range answers {
		path, body, hasBody := strings.Cut(spell(line), " ")
		method := map[bool]string{false: http.MethodGet, true: http.MethodPost}[hasBody]
		request := must(http.NewRequestWithContext(t.Context(), method, server.URL+path, strings.NewReader(body)))(t)
		request.Header.Set("Content-Type", "application/json")
		response := must(server.Client().Do(request))(t)
		got := strings.TrimSpace(string(must(io.ReadAll(response.Body))(t)))
		require.NoError(t, response.Body.Close())
		if response.StatusCode != http.StatusOK {
			got = response.Status
		}
		assert.Equal(t, spell(want), got, line)
	}
}

var commonAnswers = map[string]string{
	"/shops/#":                        `{"Shop":"#","Users":null,"Before":null}`,
	"/shops/#?before=":                `{"Shop":"#","Users":null,"Before":null}`,
	"/shops/#?user=#&user=#&before=#": `{"Shop":"#","Users":["#","#"],"Before":"#"}`,
	"/shops/#?clerk=":                 `{"Shop":"#","Users":null,"Before":null}`,
	"/shops/#?clerk=#":                `{"Shop":"#","Users":null,"Before":null,"Clerk":"#"}`,
	"/shops/#?clerk=12":               badRequest,
	"/shops/12":                       badRequest,
	"/shops/Thermometers":             badRequest,
	"/shops/#?user=#&user=12":         badRequest,
	"/shops/#?before=12":              badRequest,

	`/orders {"user":"#","coupon":"#"}`:  `{"user":"#","coupon":"#"}`,
	`/orders {"user":"#","coupon":""}`:   `{"user":"#"}`,
	`/orders {"user":"#","coupon":null}`: `{"user":"#"}`,
	`/orders {"user":"#","clerk":"#"}`:   `{"user":"#","clerk":"#"}`,
	`/orders {"user":"#","clerk":""}`:    `{"user":"#"}`,
	`/orders {"user":"#","clerk":12}`:    badRequest,
	`/orders {"user":"12"}`:              badRequest,
	`/orders {"user":"#","coupon":12}`:   badRequest,
}

func TestEcho(t *testing.T) { checkAnswers(t, echoServer(), commonAnswers) }

func TestGin(t *testing.T) {
	checkAnswers(t, ginServer(), commonAnswers)
	zeros := objectid.ID{}.Hex()
	checkAnswers(t, ginServer(), map[string]string{
		`/orders {}`:                       badRequest,
		`/orders {"user":""}`:              badRequest,
		`/orders {"user":"` + zeros + `"}`: badRequest,

		`/list {"watchers":["#"]}`:      `{"watchers":["#"]}`,
		`/list {"watchers":["#",""]}`:   badRequest,
		`/list {"watchers":["#",null]}`: badRequest,

		`/optional {}`: `{"Coupon":null}`, // by default, required means nothing on a struct

		// The traps that Of and NullID avoid.
		`/wrapped {}`:            `{"User":"` + zeros + `"}`,
		`/pointer {"coupon":""}`: `{"Coupon":"` + zeros + `"}`,
	})
}

func TestValidatorsMongoDBTagIsForStrings(t *testing.T) {
	check := validator.New()
	assert.NoError(t, check.Var(known.Hex(), "mongodb"))
	assert.Error(t, check.Var(known, "mongodb"))
	assert.NoError(t, check.Var(known, "required"))
}

func TestValidatorCanRequireAnOptionalID(t *testing.T) {
	type request struct {
		Clerk NullUserID `validate:"required"`
	}
	check := validator.New(validator.WithRequiredStructEnabled())
	assert.Error(t, check.Struct(request{}))
	assert.NoError(t, check.Struct(request{validUser(known)}))
}
