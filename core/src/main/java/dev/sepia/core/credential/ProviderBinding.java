package dev.sepia.core.credential;

import org.jspecify.annotations.Nullable;

/**
 * Gives a connection to a Capsule's plans and applies.
 *
 * @param provider what the connection is meant for; if the connection names another, the binding is refused
 */
public record ProviderBinding(@Nullable String provider, ProviderConnectionId connectionId) {}
