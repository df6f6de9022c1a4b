package dev.sepia.core.manifest;

/** Text for people, in both of the manifest's languages. */
public record Label(String ja, String en) {}
