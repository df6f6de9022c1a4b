package dev.sepia.core.access;

public record Member(WorkspaceId workspaceId, PrincipalId subject, String name, Role role) {}
