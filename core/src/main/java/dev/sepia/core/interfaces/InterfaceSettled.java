package dev.sepia.core.interfaces;

/** Published inside the transaction that changes an Interface, when no workflow step will come to see to its bindings. */
public record InterfaceSettled(Interface settled) {}
