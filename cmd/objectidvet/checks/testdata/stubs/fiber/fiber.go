package fiber

type Ctx interface{ Locals(any, ...any) any }
