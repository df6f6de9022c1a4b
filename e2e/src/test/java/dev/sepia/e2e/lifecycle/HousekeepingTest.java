package dev.sepia.e2e.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Team;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HousekeepingTest {
    private final Team team = DevStack.shared().newTeam();

    @Test
    void anExpiredInvitationIsForgottenAndAnOpenOneIsKept() throws SQLException {
        String expired = "old-" + team.workspaceId() + "@example.test";
        String open = "new-" + team.workspaceId() + "@example.test";
        Stream.of(expired, open)
                .forEach(email -> team.api()
                        .post(team.path() + "/invitations", Map.of("email", email, "role", "member"))
                        .ok());
        try (var database = DevStack.shared().database();
                var expiry = database.prepareStatement("update one_time_link set expires_at = now() where email = ?")) {
            expiry.setString(1, expired);
            assertThat(expiry.executeUpdate()).isOne();
        }

        Sweeps.triggerOnce("housekeeping", () -> !isStored(expired));

        assertThat(isStored(open)).isTrue();
    }

    private static boolean isStored(String email) throws SQLException {
        try (var database = DevStack.shared().database();
                var query = database.prepareStatement("select from one_time_link where email = ?")) {
            query.setString(1, email);
            return query.executeQuery().next();
        }
    }
}
