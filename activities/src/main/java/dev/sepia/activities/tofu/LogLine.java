package dev.sepia.activities.tofu;

/** @param level info, warn or error */
public record LogLine(String level, String message) {}
