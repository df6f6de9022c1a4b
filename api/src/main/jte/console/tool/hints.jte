@import tools.jackson.databind.JsonNode
@param JsonNode definition
@if(definition.at("/annotations/destructiveHint").asBoolean(false))
  <span class="badge warn">Destructive</span>
@elseif(definition.at("/annotations/readOnlyHint").asBoolean(false))
  <span class="badge">Says it only reads</span>
@endif
