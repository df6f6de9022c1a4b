package dev.sepia.api.web;

import dev.sepia.core.access.Caller;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import tools.jackson.databind.JsonNode;

@Configuration(proxyBeanMethods = false)
class OpenApiConfiguration {
    @Bean
    OpenAPI openApi() {
        SpringDocUtils.getConfig()
                .addRequestWrapperToIgnore(Caller.class, PageRequest.class, Wait.class, Creation.class)
                .replaceWithSchema(JsonNode.class, new Schema<>().description("Any JSON value"));
        var bearer = new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer");
        return new OpenAPI()
                .info(new Info().title("Sepia").version("v1"))
                .components(new Components().addSecuritySchemes("bearer", bearer))
                .addSecurityItem(new SecurityRequirement().addList("bearer"));
    }

    /** Describes what {@link WebConfiguration} reads from the request on a controller's behalf. */
    @Bean
    OperationCustomizer sharedParameters() {
        return (operation, handler) -> {
            for (MethodParameter parameter : handler.getMethodParameters()) {
                Class<?> type = parameter.getParameterType();
                if (type == PageRequest.class) {
                    add(operation, "query", "limit", new IntegerSchema(), "The size of the page, 100 at most");
                    add(operation, "query", "cursor", new StringSchema(), "The nextCursor of the page before");
                } else if (type == Wait.class) {
                    add(
                            operation,
                            "query",
                            "wait",
                            new IntegerSchema(),
                            "Seconds to wait until the Run ends or needs a person");
                } else if (type == Creation.class) {
                    add(operation, "header", "Idempotency-Key", new StringSchema(), "Makes the request safe to repeat");
                }
            }
            return operation;
        };
    }

    private static void add(Operation operation, String in, String name, Schema<?> schema, String description) {
        operation.addParametersItem(
                new Parameter().in(in).name(name).schema(schema).description(description));
    }
}
