package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.stack.DevStack;
import org.junit.jupiter.api.Test;

class OpenApiTest {
    /** Only this request shows that springdoc needs Hibernate Validator, which Sepia itself never calls. */
    @Test
    void theRestApiDescribesItself() {
        assertThat(DevStack.shared().newTeam().api().get("/openapi.json").text())
                .contains("\"openapi\"", "/api/v1/runs/{id}/recover", "\"imports\"");
    }
}
