"""The explorer as plain files, with the browser as its back end."""
