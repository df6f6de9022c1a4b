package dev.sepia.core.interfaces;

import dev.sepia.core.storage.StoredAsJson;

/**
 * The blueprint that an Interface came from.
 *
 * @param digest of the declaration that the blueprint last wrote; an Interface that differs from it was edited by hand
 */
public record BlueprintLink(String key, String digest) implements StoredAsJson {}
