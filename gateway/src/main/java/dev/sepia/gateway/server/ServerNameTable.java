package dev.sepia.gateway.server;

import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class ServerNameTable implements ServerNameClaims {
    private final JdbcClient jdbc;

    ServerNameTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @Override
    public Optional<String> claim(Claimant claimant, String wanted) {
        return find(claimant).or(() -> {
            jdbc.sql("insert into gateway_server_name values (?, ?, ?, ?) on conflict do nothing")
                    .params(claimant.workspace().value(), claimant.ownerName(), claimant.interfaceName(), wanted)
                    .update();
            return find(claimant);
        });
    }

    private Optional<String> find(Claimant claimant) {
        return jdbc.sql(
                        "select name from gateway_server_name where workspace_id = ? and owner_name = ? and interface_name = ?")
                .params(claimant.workspace().value(), claimant.ownerName(), claimant.interfaceName())
                .query(String.class)
                .optional();
    }
}
