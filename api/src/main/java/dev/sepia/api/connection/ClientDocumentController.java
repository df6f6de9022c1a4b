package dev.sepia.api.connection;

import dev.sepia.gateway.connection.oauth.ClientRegistrations;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Connections")
class ClientDocumentController {
    private final ClientRegistrations registrations;

    ClientDocumentController(ClientRegistrations registrations) {
        this.registrations = registrations;
    }

    @GetMapping(ClientRegistrations.DOCUMENTS + "{key}")
    @Operation(
            summary =
                    "Read the Client ID Metadata Document with which Sepia introduces itself to one authorization server")
    Map<String, Object> getClientDocument(@PathVariable String key) {
        return registrations.document(key);
    }
}
