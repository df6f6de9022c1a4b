package dev.sepia.core.interfaces;

/** Published inside the transaction that creates an Interface, changes its declaration or retires it. */
public record Declared(Interface target) {}
