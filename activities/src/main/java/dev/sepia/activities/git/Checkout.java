package dev.sepia.activities.git;

/** What a checkout wrote: the files of this commit, given as its whole id. */
public record Checkout(String commit) {}
