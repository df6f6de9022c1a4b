package dev.sepia.core.form;

/** Published inside the transaction that revokes a Form. */
public record FormRevoked(Form form) {}
