"""From a stored run to a document: one module a kind of table or figure."""
