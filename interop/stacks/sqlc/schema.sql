CREATE TABLE notes (
  id     text COLLATE "C" PRIMARY KEY,
  parent text COLLATE "C" REFERENCES notes,
  author text COLLATE "C" NOT NULL,
  editor text COLLATE "C"
);
