// Assembled from ../kernel.wat by `npm run generate`.
export const KERNEL = 'AGFzbQEAAAABCAFgA39/fwF/AwIBAAUDAQAIBxACBm1lbW9yeQIAA2RvdAAACksBSQEBewNAIAD9AAQAIAH9AQMA/boBIAP9rgEhAyAAQRBqIQAgAUEIaiEBIAEgAkkNAAsgA/0bACAD/RsBaiAD/RsCIAP9GwNqags=';
