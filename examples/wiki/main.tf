# One space on a wiki server. Like a module for any hosted service, it only calls that service's API, so it runs in the sandbox.

terraform {
  required_version = ">= 1.6"
}

variable "server_url" {
  description = "Where server.mjs runs."
  type        = string
  default     = "http://127.0.0.1:7420"
}

variable "space" {
  description = "The space's name, which is part of its URLs."
  type        = string
}

variable "admin_key" {
  description = "Whoever holds it can reconfigure or close the space."
  type        = string
  sensitive   = true
}

variable "sepia_issuer_url" {
  description = "Where the server checks the tokens of MCP calls."
  type        = string
}

variable "sepia_ownership_proof" {
  description = "The line that the server publishes to show that it serves this Capsule."
  type        = string
}

locals {
  url = "${trimsuffix(var.server_url, "/")}/${var.space}"
}

resource "terraform_data" "space" {
  triggers_replace = {
    NODE_USE_ENV_PROXY = "1"
    SPACE_URL          = local.url
    ADMIN_KEY          = var.admin_key
    ISSUER             = var.sepia_issuer_url
    PROOF              = var.sepia_ownership_proof
  }

  provisioner "local-exec" {
    interpreter = ["node", "${path.module}/space.mjs"]
    command     = "PUT"
    environment = self.triggers_replace
  }

  provisioner "local-exec" {
    when        = destroy
    interpreter = ["node", "${path.module}/space.mjs"]
    command     = "DELETE"
    environment = self.triggers_replace
  }
}

output "mcp_url" {
  description = "The space's MCP endpoint."
  value       = "${local.url}/mcp"
}

output "home_url" {
  description = "The list of pages."
  value       = "${local.url}/pages"
}

output "page_url" {
  description = "One page, with its name in place of :id."
  value       = "${local.url}/pages/:id"
}
