package dev.sepia.core.interfaces;

import dev.sepia.core.storage.StoredAsJson;

/** The Form that an Interface came from, and the digest of the descriptor in it. */
public record DescriptorLink(String formRefKey, String formSchemaDigest, String digest) implements StoredAsJson {}
