// npm runs this when it packs the project or installs it from git, but also after every install in a checkout.
import { build } from './support/set-up.js';

// It sets this variable only for the first two. Deleting it stops the install that the build starts from building again.
if (process.env.npm_package_resolved) {
  delete process.env.npm_package_resolved;
  await build();
}
