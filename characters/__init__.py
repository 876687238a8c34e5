"""Characters outside any campaign: the builder, collections, files and portraits."""
