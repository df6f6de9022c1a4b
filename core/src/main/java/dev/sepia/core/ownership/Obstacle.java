package dev.sepia.core.ownership;

/** Why no token can be issued for an Interface, as the reason and message of its {@code oauth2} bindings. */
public record Obstacle(String reason, String message) {}
