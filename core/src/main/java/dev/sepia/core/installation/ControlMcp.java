package dev.sepia.core.installation;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Whether the operator lets Workspaces give agents Sepia's own operations as tools. */
@ConfigurationProperties("sepia.control-mcp")
public record ControlMcp(@DefaultValue("false") boolean enabled) {
    public static final String PATH = "/mcp/operator-control/v1";
}
