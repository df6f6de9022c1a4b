package dev.sepia.activities.tofu;

/**
 * One line of what OpenTofu printed.
 *
 * @param level info, warn or error
 */
public record LogLine(String level, String message) {}
