# Offers Sepia's control MCP to a Workspace. The server is part of Sepia, so the module deploys nothing and holds no credential.

terraform {
  required_version = ">= 1.6"
}

variable "sepia_url" {
  description = "Sepia's public URL, such as https://sepia.example.test."
  type        = string
}

output "endpoint" {
  description = "The control MCP's Streamable HTTP endpoint."
  value       = "${trimsuffix(trimspace(var.sepia_url), "/")}/mcp/operator-control/v1"
}
