schema: [schema.graphql]
exec: {filename: generated/exec.go, package: generated}
model: {filename: generated/models.go, package: generated}
omit_slice_element_pointers: true
omit_root_models: true
resolvers_always_return_pointers: false
skip_mod_tidy: true
skip_validation: true
models:
  Note: {model: github.com/objectid/objectid/interop/stacks/notes.Note}
  NewNote: {model: github.com/objectid/objectid/interop/stacks/notes.Note}
  # Each of these names a pair of functions in the folder scalars.
  NoteID: {model: github.com/objectid/objectid/interop/stacks/gqlgen/scalars.NoteID}
  NullNoteID: {model: github.com/objectid/objectid/interop/stacks/gqlgen/scalars.NullNoteID}
  ObjectID: {model: github.com/objectid/objectid/interop/stacks/gqlgen/scalars.ObjectID}
  NullObjectID: {model: github.com/objectid/objectid/interop/stacks/gqlgen/scalars.NullObjectID}
