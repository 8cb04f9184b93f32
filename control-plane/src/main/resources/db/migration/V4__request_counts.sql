-- How many activities the attempt reported. In a large job, its row holds only some of them.
ALTER TABLE attempts ADD COLUMN reported INTEGER NOT NULL DEFAULT 0;
