package dev.sepia.core.access;

import java.time.Instant;
import org.springframework.data.annotation.Id;

/** A person or a machine account. An operator runs the installation, which by itself opens no Workspace. */
public record Principal(@Id PrincipalId id, String name, boolean operator, Instant createdAt) {}
