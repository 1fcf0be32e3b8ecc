# The glue is the five schemas at the end. A typed ID is named by its alias.
openapi: 3.0.3
info: {title: IDs, version: "1"}
paths:
  /path/{plain}/{typed}/{maybe}/{maybeTyped}/{binary}:
    get:
      operationId: path
      parameters:
        - {name: plain, in: path, required: true, schema: {$ref: "#/components/schemas/ObjectID"}}
        - {name: typed, in: path, required: true, schema: {$ref: "#/components/schemas/NoteID"}}
        - {name: maybe, in: path, required: true, schema: {$ref: "#/components/schemas/NullObjectID"}}
        - {name: maybeTyped, in: path, required: true, schema: {$ref: "#/components/schemas/NullNoteID"}}
        - {name: binary, in: path, required: true, schema: {$ref: "#/components/schemas/BinaryID"}}
      responses: {"200": {$ref: "#/components/responses/Bound"}}
  /required:
    get:
      operationId: requiredQuery
      parameters:
        - {name: plain, in: query, required: true, schema: {$ref: "#/components/schemas/ObjectID"}}
        - {name: typed, in: query, required: true, schema: {$ref: "#/components/schemas/NoteID"}}
        - {name: maybe, in: query, required: true, schema: {$ref: "#/components/schemas/NullObjectID"}}
        - {name: maybeTyped, in: query, required: true, schema: {$ref: "#/components/schemas/NullNoteID"}}
        - {name: binary, in: query, required: true, schema: {$ref: "#/components/schemas/BinaryID"}}
      responses: {"200": {$ref: "#/components/responses/Bound"}}
    post:
      operationId: requiredBody
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Required"}}}
      responses: {"200": {$ref: "#/components/responses/Bound"}}
  /optional:
    get:
      operationId: optionalQuery
      parameters:
        - {name: plain, in: query, schema: {$ref: "#/components/schemas/ObjectID"}}
        - {name: typed, in: query, schema: {$ref: "#/components/schemas/NoteID"}}
        - {name: maybe, in: query, schema: {$ref: "#/components/schemas/NullObjectID"}}
        - {name: maybeTyped, in: query, schema: {$ref: "#/components/schemas/NullNoteID"}}
        - {name: binary, in: query, schema: {$ref: "#/components/schemas/BinaryID"}}
      responses: {"200": {$ref: "#/components/responses/Bound"}}
    post:
      operationId: optionalBody
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Optional"}}}
      responses: {"200": {$ref: "#/components/responses/Bound"}}
components:
  responses:
    Bound:
      description: What the server bound.
      content: {application/json: {schema: {}}}
  schemas:
    Required:
      type: object
      required: [plain, typed, maybe, maybeTyped, binary]
      properties:
        plain: {$ref: "#/components/schemas/ObjectID"}
        typed: {$ref: "#/components/schemas/NoteID"}
        maybe: {$ref: "#/components/schemas/NullObjectID"}
        maybeTyped: {$ref: "#/components/schemas/NullNoteID"}
        binary: {$ref: "#/components/schemas/BinaryID"}
    Optional:
      type: object
      properties:
        plain: {$ref: "#/components/schemas/ObjectID"}
        typed: {$ref: "#/components/schemas/NoteID"}
        maybe: {$ref: "#/components/schemas/NullObjectID"}
        maybeTyped: {$ref: "#/components/schemas/NullNoteID"}
        binary: {$ref: "#/components/schemas/BinaryID"}

    ObjectID:
      type: string
      x-go-type: objectid.ID
      x-go-type-import: {path: github.com/objectid/objectid}
    NoteID:
      type: string
      x-go-type: notes.ID
      x-go-type-import: {path: github.com/objectid/objectid/interop/stacks/notes}
    NullObjectID:
      type: string
      x-go-type: objectid.NullID
      x-go-type-import: {path: github.com/objectid/objectid}
    NullNoteID:
      type: string
      x-go-type: notes.NullID
      x-go-type-import: {path: github.com/objectid/objectid/interop/stacks/notes}
    BinaryID:
      type: string
      x-go-type: objectid.Binary
      x-go-type-import: {path: github.com/objectid/objectid}
